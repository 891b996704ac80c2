hot: 3
