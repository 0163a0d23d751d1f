"""What people read: worksheets, keys, feedback and the teacher's summary."""
