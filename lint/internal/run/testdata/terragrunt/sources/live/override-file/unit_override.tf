variable "b" { default = "override" }
