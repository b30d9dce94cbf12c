"""Running a fight: the board, its log and its forms, and the table screen."""
