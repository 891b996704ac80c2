text: "a: b"
