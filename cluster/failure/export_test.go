package failure

// Wordings returns the rows of product_wordings.yaml.
var Wordings = wordings
