"""Users in Django's admin."""

from typing import Any

from allauth.account.admin import EmailAddress
from allauth.account.decorators import secure_admin_login
from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.emails import change_email, validate_email_for
from accounts.models import ApiToken, User

admin.site.site_header = admin.site.site_title = "fiweb admin"
# One sign-in page, with its limit on wrong passwords.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# Taken from their admin modules, which registers them first. Staff need no groups.
admin.site.unregister([auth_admin.Group, EmailAddress])  # type: ignore[attr-defined]


class ListedLookupsOnly(admin.ModelAdmin):
    """Django lets an address filter by any column, which could spell out a secret."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        column, _, comparison = lookup.partition("__")
        return column in self.list_filter and comparison in ("", "exact", "gte", "lt")


class PersonForm(UserChangeForm):
    language = forms.ChoiceField(
        choices=[("", "The browser's"), *settings.LANGUAGES], required=False
    )

    def clean_email(self) -> str:
        validate_email_for(self.instance, self.cleaned_data["email"])
        return self.cleaned_data["email"]


class TokenInline(admin.TabularInline):
    model = ApiToken
    fields = readonly_fields = ("label", "created_at", "last_used_at")
    max_num = 0


@admin.register(User)
class UserAdmin(ListedLookupsOnly, auth_admin.UserAdmin):
    form = PersonForm
    list_display = ["username", "email", "kind", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff", "date_joined"]
    search_fields = ["username", "name_key", "email"]
    ordering = ["-date_joined"]
    actions = ["deactivate"]
    readonly_fields = ("kind", "date_joined", "last_login")
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "language"]}),
        ("Access", {"fields": ["is_active", "is_staff"]}),
        ("History", {"fields": readonly_fields}),
    ]

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        return [TokenInline] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        is_editable = obj is None or obj.kind == User.Kind.PERSON
        return is_editable and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        is_house_bot = obj and obj.kind == User.Kind.HOUSE_BOT
        return not is_house_bot and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            change_email(obj, obj.email)

    @admin.action(description="Deactivate selected people", permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        people = users.filter(kind=User.Kind.PERSON).exclude(username=request.user.get_username())
        count = people.update(is_active=False)
        self.message_user(request, f"Deactivated: {count}. Bots, guests and you are left alone.")
