image: null
