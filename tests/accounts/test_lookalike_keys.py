"""Names' look-alike keys are stored, so the library that makes them must not change them."""

import disarm


def test_the_key_format_is_the_one_that_stored_keys_were_made_with():
    # Raise this only together with a migration that makes `name_shape` and `guest_shape` again.
    assert disarm.KEY_SCHEMA_VERSION == 10
