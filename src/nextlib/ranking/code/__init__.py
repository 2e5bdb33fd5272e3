"""What an application's source shows: libraries that it uses undeclared, and jobs that it does by hand."""
