hot: {size: 2}
