- id: tfloop
  name: tfloop
  description: Predicts what terraform plan will do with every loop.
  language: node
  entry: tfloop check
  # A changed module or data file can break a root in another directory, so the whole repository is checked.
  pass_filenames: false
  # pre-commit matches no deleted file, and a loop can read a file of any name.
  always_run: true
