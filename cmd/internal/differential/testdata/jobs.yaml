apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop}
spec:
  backoffLimit: 4
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 3600
  template:
    metadata: {labels: {app: migrate}}
    spec:
      restartPolicy: OnFailure
      containers:
        - name: migrate
          image: registry.example.com/migrate:12
          command: [sh, -c, 'migrate --to "${VERSION}"']
          env: [{name: VERSION, value: "12"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: render, namespace: shop}
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 3
  backoffLimitPerIndex: 2
  maxFailedIndexes: 4
  podReplacementPolicy: Failed
  successPolicy: {rules: [{succeededIndexes: "0,2-5", succeededCount: 3}]}
  podFailurePolicy:
    rules:
      - {action: FailIndex, onExitCodes: {containerName: render, operator: In, values: [2, 42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec:
      restartPolicy: Never
      containers: [{name: render, image: registry.example.com/render:5}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: import, namespace: shop}
spec:
  manualSelector: true
  suspend: true
  selector: {matchLabels: {run: import}}
  template:
    metadata: {labels: {run: import}}
    spec:
      restartPolicy: Never
      containers: [{name: import, image: registry.example.com/import:1}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup, namespace: shop}
spec:
  schedule: 30 2 * * MON-FRI
  timeZone: Europe/Lisbon
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 300
  successfulJobsHistoryLimit: 3
  failedJobsHistoryLimit: 1
  suspend: false
  jobTemplate:
    metadata: {labels: {app: backup}}
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: backup
              image: registry.example.com/backup:4
              envFrom: [{secretRef: {name: bucket}}]
              resources: {requests: {cpu: 0.5, memory: 1G}}
