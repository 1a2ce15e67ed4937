"""Gets answers from the subject and the references: from a process, an object or a recording."""
