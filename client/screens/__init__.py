"""The screens outside a match and the editor: one `Screen` a file."""
