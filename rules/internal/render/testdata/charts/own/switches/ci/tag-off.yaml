tags: {storage: false}
