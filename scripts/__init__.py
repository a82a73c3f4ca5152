"""What build.py runs. None of it ships in the package."""
