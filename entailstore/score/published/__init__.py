"""The local scores of Berant, Dagan and Goldberger (2010), as published."""
