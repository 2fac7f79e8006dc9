# What the retailer's tables hold on Monday 3 March 2025, and how fast they grow. ddl/ has their designs.
name: A retailer's tables
start: 2025-03-03 00:00
sql: [ddl/]

tables:
  dim.Calendar:
    rows: 3652
    columns:
      DateKey: {unique: true, grain: day, from: 20210101, to: 20301231}
      MonthKey: {grain: month, from: 20210101, to: 20301201, follows: DateKey}
      Weekday: {distinct: 7}
      IsHoliday: {top: {1: 3%}}
  dim.Region: {rows: 12}
  dim.Store: {rows: 900, growth: 8%/y, columns: {RegionKey: {references: dim.Region.RegionKey}, Format: {distinct: 4}}}
  dim.Category: {rows: 120}
  dim.Brand: {rows: 2500}
  dim.Supplier: {rows: 1800, columns: {Country: {distinct: 40}}}
  dim.Product:
    rows: 150k
    growth: 10%/y
    columns:
      CategoryKey: {references: dim.Category.CategoryKey}
      BrandKey: {references: dim.Brand.BrandKey}
      SupplierKey: {references: dim.Supplier.SupplierKey}
  dim.Promotion: {rows: 6000, columns: {Mechanic: {distinct: 8}}}
  dim.Channel: {rows: 4}
  dim.Tender: {rows: 9}
  dim.Depot: {rows: 25}
  dim.Carrier: {rows: 14}
  dim.Reason: {rows: 20}
  dim.Customer:
    rows: 65M
    growth: 15%/y
    columns: {RegionKey: {references: dim.Region.RegionKey}, Segment: {distinct: 6}, Email: {avg_length: 24}}

  fact.Sales:
    rows: 5B
    growth: 25%/y
    partition: {column: DateKey, by: month, keep: 24mo, ahead: 2}
    sorted_by: DateKey
    columns:
      LineKey: {unique: true}
      DateKey: &two_years {grain: day, from: 20230301, to: 20250302}
      StoreKey: &store {references: dim.Store.StoreKey, zipf: 0.4}
      ProductKey: &product {references: dim.Product.ProductKey, zipf: 0.9}
      CustomerKey: &customer {references: dim.Customer.CustomerKey}
      PromotionKey: {references: dim.Promotion.PromotionKey, nulls: 80%}
      ChannelKey: &channel {references: dim.Channel.ChannelKey}
      TenderKey: {references: dim.Tender.TenderKey}
      Quantity: {from: 1, to: 12}
      Amount: &money {distinct: 20k}
      Cost: *money
  fact.Returns:
    rows: 120M
    growth: 25%/y
    sorted_by: DateKey
    columns:
      ReturnKey: {unique: true}
      DateKey: *two_years
      StoreKey: *store
      ProductKey: *product
      CustomerKey: *customer
      ReasonKey: {references: dim.Reason.ReasonKey}
      Amount: *money
  fact.Visits:
    rows: 4B
    growth: 40%/y
    partition: {column: DateKey, by: month, keep: 12mo, ahead: 2}
    sorted_by: DateKey
    columns:
      VisitKey: {unique: true}
      DateKey: {grain: day, from: 20240301, to: 20250302}
      CustomerKey: {references: dim.Customer.CustomerKey, nulls: 70%}
      ProductKey: *product
      ChannelKey: *channel
      Seconds: {from: 1, to: 1800}
  fact.Shipments:
    rows: 400M
    growth: 20%/y
    sorted_by: DateKey
    columns:
      ShipmentKey: {unique: true}
      DateKey: *two_years
      DepotKey: &depot {references: dim.Depot.DepotKey}
      StoreKey: *store
      CarrierKey: {references: dim.Carrier.CarrierKey}
      ProductKey: *product
      Units: {from: 1, to: 500}
      HoursLate: {from: 0, to: 72}
  fact.Purchases:
    rows: 90M
    growth: 20%/y
    sorted_by: DateKey
    columns:
      PurchaseKey: {unique: true}
      DateKey: *two_years
      SupplierKey: {references: dim.Supplier.SupplierKey}
      DepotKey: *depot
      Amount: {distinct: 500k}
  fact.Stock:
    rows: 64M
    growth: 15%/y
    columns:
      StockKey: {unique: true}
      StoreKey: {references: dim.Store.StoreKey}
      ProductKey: {references: dim.Product.ProductKey}
      Units: {from: 0, to: 200, top: {0: 4%}}

  mart.StoreDay:
    rows: 9.7M
    growth: 8%/y
    columns:
      StoreKey: {references: dim.Store.StoreKey}
      CategoryKey: {references: dim.Category.CategoryKey}
      DateKey: &ninety_days {grain: day, from: 20241203, to: 20250302}
  mart.ProductDay: {rows: 13.5M, growth: 10%/y, columns: {ProductKey: {references: dim.Product.ProductKey}, DateKey: *ninety_days}}
  mart.CustomerValue: {rows: 65M, growth: 15%/y, columns: {CustomerKey: {unique: true, references: dim.Customer.CustomerKey}}}

  stage.Sales: {like: fact.Sales, rows: 0, index: heap, partition: {by: none}}
  stage.Returns: {like: fact.Returns, rows: 0, index: heap}
  stage.Shipments: {like: fact.Shipments, rows: 0, index: heap}
  stage.Purchases: {like: fact.Purchases, rows: 0, index: heap}
  stage.Customer: {like: dim.Customer, rows: 0, index: heap}
  etl.RunLog: {rows: 0}
