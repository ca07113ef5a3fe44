"""What an instructor sets a course up with: a repository, and autograders to upload."""
