inner: {enabled: false}
