variable "b" { default = "unit" }
