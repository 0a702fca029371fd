"""The site's own words for what allauth has to say, under allauth's names."""

from django.utils.translation import gettext_lazy as _

_MISMATCH = _("That password does not fit this name or e-mail address.")
_TOO_MANY = _("Too many tries. Wait a few minutes, and try again.")
_WRONG_PASSWORD = _("That is not your password.")
_PASSWORD_CHANGED = (_("Your password was changed"), _("Your account has a new password."))

ERRORS = {
    "duplicate_email": _("Your account already has this address."),
    "email_password_mismatch": _MISMATCH,
    "username_password_mismatch": _MISMATCH,
    "enter_current_password": _WRONG_PASSWORD,
    "incorrect_password": _WRONG_PASSWORD,
    "incorrect_code": _("That code is wrong, or has been used."),
    "rate_limited": _TOO_MANY,
    "too_many_login_attempts": _TOO_MANY,
}

# What is not here, such as a log-in, shows well enough on the next page.
MESSAGES = {
    "email_confirmation_sent": _("We have sent a link to %(email)s. Open it to confirm."),
    "email_confirmed": _("Your e-mail address is confirmed."),
    "email_confirmation_failed": _("Another account already has this address."),
    "email_deleted": _("%(email)s is removed."),
    "logged_out": _("You are logged out."),
    "password_changed": _("Your password is changed."),
    "totp_activated": _("Two-factor log-in is on."),
    "totp_deactivated": _("Two-factor log-in is off."),
    "recovery_codes_generated": _("You have new recovery codes."),
}

# A subject and a text.
MAILS = {
    "email_confirmation": (
        _("Confirm your e-mail address"),
        _("Open this link within three days to confirm your address:"),
    ),
    "address_in_use": (
        _("You already have an account"),
        _(
            "This address was given for another account, but it already belongs to yours. "
            "If you have forgotten your password, choose a new one here:"
        ),
    ),
    "password_reset_key": (
        _("Choose a new password"),
        _("Open this link within two hours to choose a new password:"),
    ),
    "password_changed": _PASSWORD_CHANGED,
    "password_reset": _PASSWORD_CHANGED,
    "email_changed": (
        _("Your e-mail address was changed"),
        _("Your account now has another e-mail address than this one."),
    ),
    "totp_activated": (
        _("Two-factor log-in was turned on"),
        _("Logging in to your account now needs a code from an authenticator app."),
    ),
    "totp_deactivated": (
        _("Two-factor log-in was turned off"),
        _("Logging in to your account no longer needs a code."),
    ),
}
