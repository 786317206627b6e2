"""The errors that a user can cause, and so can mend."""


class InputError(ValueError):
    """A file, folder or setting cannot be used. The message names the cause."""


class UnreadableError(InputError):
    """A file holds no drawing that can be read."""


class BlankError(UnreadableError):
    """Nothing was drawn. Only a clinician can say whether that was the patient's answer."""


class EmptyCircleError(BlankError):
    """Nothing was drawn in a printed circle."""
