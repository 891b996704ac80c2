queue: {disk: {enabled: true}}
