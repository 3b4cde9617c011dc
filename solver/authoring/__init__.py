"""Material for teachers: problems with nice numbers, questions and courses."""
