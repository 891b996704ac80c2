disk: {enabled: false}
