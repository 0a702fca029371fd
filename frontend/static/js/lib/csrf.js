/** Sends the cookie's CSRF token with every form. A log-in in another tab outdates the page's. */

const FIELD = "csrfmiddlewaretoken";

/** Returns the token as it is now. Each log-in changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )ravspel_csrf=(\w+)/)?.[1] ?? "";
}

function renewForms() {
  const token = csrfToken();
  if (!token) return;
  for (const field of document.getElementsByName(FIELD)) field.setAttribute("value", token);
}

document.addEventListener("submit", renewForms, { capture: true });
// htmx sends this before it reads a form, whatever has triggered the request.
document.addEventListener("htmx:confirm", renewForms);
