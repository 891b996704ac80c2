controller:
  metrics:
    enabled: false
    serviceMonitor:
      enabled: false
