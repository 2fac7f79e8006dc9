tables:
  Sales.Orders: {rows: 300k}
