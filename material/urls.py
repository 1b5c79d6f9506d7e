from django.urls import path

from material.views import imports, keys, maps, progress, tables

urlpatterns = [
    path("", imports.bring_in, name="material"),
    path("preview/<uid:uid>/", imports.preview, name="preview"),
    path("progress/", progress.progress, name="progress"),
    path("key.zip", keys.vault_file, name="vault-file"),
    path("lists/<slug:kind>.csv", imports.list_file, name="list-file"),
    path("tables.csv", tables.tables_file, name="tables-file"),
    path("tables/<uid:uid>.csv", tables.tables_file, name="table-file"),
    path("tables/<uid:uid>/", tables.table_tool, name="table-tool"),
    path("maps/", maps.maps, name="maps"),
    path("maps/<uid:uid>/", maps.map_editor, name="map-editor"),
    path("maps/<uid:uid>.txt", maps.text_mapper_file, name="text-mapper-file"),
]
