"""grades.csv, and the record that tells what the teacher typed from what was computed."""
