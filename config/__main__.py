from config.cli import main

# A bot's child process imports this module too.
if __name__ == "__main__":
    main(prog_name="ravspel")
