"""A course: several assignments and one class. Each assignment is graded and reviewed as it is alone."""
