locals {
  origin = "first, overridden"
}
