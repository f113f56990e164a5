// Replaces the theme's 1.5 MB script of that name. The same icons are in its web fonts.
