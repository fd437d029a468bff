"""A call as a whole: its phases, what is next for each member, and the steps that span apps."""
