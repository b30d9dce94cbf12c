"""A campaign's rules as they are today: its system, tables, equipment and wording."""
