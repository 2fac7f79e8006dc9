project: 0y
tables:
  dim.Store: {rows: 90}
  dim.Product: {rows: 3k}
  dim.Customer: {rows: 20k}
  fact.Sales: {rows: 200k}
  fact.Returns: {rows: 100k}
  fact.Visits: {rows: 100k}
  fact.Shipments: {rows: 50k}
  fact.Purchases: {rows: 20k}
  fact.Stock: {rows: 100k}
  mart.StoreDay: {rows: 100k}
  mart.ProductDay: {rows: 100k}
  mart.CustomerValue: {rows: 20k}
