"""Reading the environment: variables, the data folder and the stores."""
