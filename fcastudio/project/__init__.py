"""All that the user decided, as one immutable value, and the stages that turn it into results."""
