variable "a" { default = "module" }
