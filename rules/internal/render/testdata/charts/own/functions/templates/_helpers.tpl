{{ define "colour" }}outer{{ end }}
