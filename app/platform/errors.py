class StartupError(Exception):
    """The program cannot go on, for a reason that its user can fix. Shown without a traceback."""
