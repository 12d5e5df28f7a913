teams = {
  platform = { role = "admin", members = ["ann"] }
  support  = { role = "viewer", members = ["bo", "cy"] }
}
