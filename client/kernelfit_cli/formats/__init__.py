"""The forms that output takes. None of them lets a name or a line of source act as markup."""
