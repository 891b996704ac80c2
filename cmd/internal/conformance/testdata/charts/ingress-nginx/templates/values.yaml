# Shows the suite which values reached the chart.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-values
data:
  values: {{ toYaml .Values | quote }}
