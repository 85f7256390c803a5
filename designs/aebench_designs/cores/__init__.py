"""The built-in designs, a folder for each family: manifest, model binding and known answers."""
