"""A sitting, the coach, exams and class files, with no front end."""
