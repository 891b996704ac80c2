kind: Job
