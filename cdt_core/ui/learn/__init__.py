"""The exercises of the Learn page. In each a student predicts, then sees, then reads why."""
