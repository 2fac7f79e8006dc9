-- Rows and space of every table, by distribution and partition, for `poolsim import`. It only reads.
-- It has not been run on a real pool. It needs VIEW DATABASE STATE. Save the result as CSV with its header.
SELECT s.name AS schema_name, t.name AS table_name,
       how.distribution_policy_desc AS distribution_policy_name, c.name AS distribution_column,
       i.type_desc AS index_type_desc, ps.pdw_node_id, ps.distribution_id, ps.partition_number, ps.row_count,
       ps.used_page_count * 8 AS size_kb
FROM sys.tables AS t
JOIN sys.schemas AS s ON s.schema_id = t.schema_id
JOIN sys.indexes AS i ON i.object_id = t.object_id AND i.index_id < 2
JOIN sys.pdw_table_distribution_properties AS how ON how.object_id = t.object_id
-- Unlike sys.pdw_table_mappings, this leaves out temporary and external tables.
JOIN sys.pdw_permanent_table_mappings AS m ON m.object_id = t.object_id
JOIN sys.pdw_nodes_tables AS nt ON nt.name = m.physical_name
JOIN sys.dm_pdw_nodes_db_partition_stats AS ps
  ON ps.object_id = nt.object_id AND ps.pdw_node_id = nt.pdw_node_id AND ps.distribution_id = nt.distribution_id
 AND ps.index_id < 2
LEFT JOIN sys.pdw_column_distribution_properties AS k ON k.object_id = t.object_id AND k.distribution_ordinal = 1
LEFT JOIN sys.columns AS c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE t.is_external = 0;
