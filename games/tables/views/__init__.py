"""The pages of tables: the home page, the waiting room and the table."""
