"""A dialog is a function of the `Ui`. It is open while it is the workbench's `dialog`, and closes itself."""
