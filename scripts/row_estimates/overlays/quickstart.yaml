tables:
  Sales.Orders: {rows: 200k}
  Sales.Customer: {rows: 10k}
  Sales.Product: {rows: 2k}
