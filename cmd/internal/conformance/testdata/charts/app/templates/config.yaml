apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  origin: repository
  level: {{ .Values.logLevel }}
