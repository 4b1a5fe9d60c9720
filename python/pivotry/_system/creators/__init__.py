"""The `Create*` functions, which add an item together with its nodes, markers and loads."""
