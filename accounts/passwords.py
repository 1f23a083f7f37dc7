from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _


class LengthValidator(MinimumLengthValidator):
    def get_error_message(self) -> str:
        # Django's own sentence is missing from its Dutch and Finnish catalogues.
        return _("A password needs at least 8 characters.")
