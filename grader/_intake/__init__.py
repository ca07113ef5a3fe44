"""From files, folders and downloads to submissions."""
