port: http
